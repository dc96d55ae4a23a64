const STORED = "tenantmeter.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Follows the system until the button is pressed. Charts are pixels, so a change needs a redraw. */
export function startTheme(button, redraw) {
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);
  const label = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  root.dataset.theme = localStorage.getItem(STORED) ?? "";
  label();
  button.addEventListener("click", () => {
    const dark = !isDark();
    root.dataset.theme = dark === systemIsDark.matches ? "" : dark ? "dark" : "light";
    localStorage.setItem(STORED, root.dataset.theme);
    label();
    redraw();
  });
  systemIsDark.addEventListener("change", () => {
    label();
    redraw();
  });
}

/** A colour of base.css as a canvas takes it. */
export function color(name, opacity = 1) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const value = getComputedStyle(probe).color;
  probe.remove();
  return value.replace(/^rgb\((.*)\)$/, `rgba($1, ${opacity})`);
}
