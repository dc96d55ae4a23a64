# Two instances on Kafka and Confluent's Schema Registry, fed by a simulated cluster.
#   docker compose up --build, then open http://localhost:7180 or http://localhost:7181
# For trying out: nothing asks for credentials, and ports open on this machine only.
name: tenantmeter

x-instance: &instance
  build: .
  restart: unless-stopped
  stop_grace_period: 1m
  depends_on:
    kafka: {condition: service_healthy}
    schema-registry: {condition: service_healthy}
  environment:
    JAVA_OPTS: -Xmx1g
    TENANTMETER_BOOTSTRAP_SERVERS: kafka:19092
    TENANTMETER_SCHEMA_REGISTRY: http://schema-registry:8081
    TENANTMETER_ALLOW_ANONYMOUS: "true"
    TENANTMETER_ALLOWED_HOSTS: tenantmeter-1,tenantmeter-2
    TENANTMETER_PARTITIONS: "4"
    TENANTMETER_RATES: /opt/tenantmeter/examples/rates.yaml
  healthcheck:
    test:
      - CMD
      - bash
      - -c
      - >-
        exec 3<>/dev/tcp/127.0.0.1/7180 && printf 'GET /health/ready HTTP/1.0\r\n\r\n' >&3
        && head -n 1 <&3 | grep -q ' 200 '
    interval: 5s
    start_period: 2m

services:
  kafka:
    image: apache/kafka:4.1.0
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LISTENERS: HOST://:9092,INSIDE://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://localhost:9092,INSIDE://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_RETENTION_MINUTES: "525600"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 10s
      start_period: 1m

  schema-registry:
    image: confluentinc/cp-schema-registry:8.1.0
    ports: ["127.0.0.1:8081:8081"]
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      SCHEMA_REGISTRY_HOST_NAME: schema-registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:19092
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/8081"]
      interval: 5s
      start_period: 1m

  tenantmeter-1:
    <<: *instance
    command: [serve, --advertised-host, tenantmeter-1]
    ports: ["127.0.0.1:7180:7180"]
    volumes: ["tenantmeter-1:/data"]

  tenantmeter-2:
    <<: *instance
    command: [serve, --advertised-host, tenantmeter-2]
    ports: ["127.0.0.1:7181:7180"]
    volumes: ["tenantmeter-2:/data"]

  feed:
    build: .
    restart: unless-stopped
    command: [demo, --feed, --server, "http://tenantmeter-1:7180"]
    depends_on:
      tenantmeter-1: {condition: service_healthy}
    environment:
      JAVA_OPTS: -Xmx512m

volumes:
  kafka:
  tenantmeter-1:
  tenantmeter-2:
