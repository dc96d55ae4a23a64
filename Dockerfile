FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -Dassembly.skipAssembly=false -Dmaven.test.skip -pl app -am package \
    && mkdir /opt/tenantmeter \
    && tar -xzf app/target/tenantmeter-*.tar.gz --strip-components=1 -C /opt/tenantmeter

FROM eclipse-temurin:17-jre
RUN useradd --uid 10001 --no-create-home --home-dir /data tenantmeter \
    && install -d -o tenantmeter /data
COPY --from=build /opt/tenantmeter /opt/tenantmeter
# A number, so that Kubernetes can verify runAsNonRoot.
USER 10001
WORKDIR /data
VOLUME /data
# Half of the memory is left to RocksDB. Binding to every address makes `serve` ask for credentials.
ENV PATH="/opt/tenantmeter/bin:$PATH" \
    JAVA_OPTS="-XX:MaxRAMPercentage=50" \
    TENANTMETER_DATA_DIR=/data \
    TENANTMETER_BIND=0.0.0.0
EXPOSE 7180
ENTRYPOINT ["tenantmeter"]
CMD ["serve"]
