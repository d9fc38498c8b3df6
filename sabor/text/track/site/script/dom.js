// Making elements. Text from the feeds only ever becomes text nodes.

/** `h("p.quiet", { hidden: true }, "text")`: a tag with its classes, its properties and its children. */
export function h(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const { style, ...rest } = properties ?? {};
  Object.assign(element, rest);
  Object.assign(element.style, style);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children);
  return element;
}

/** `columns` gives each heading the classes of its cells. */
export function table(columns, body) {
  const heads = Object.entries(columns).map(([name, kind]) => h(`th.${kind}`, null, name));
  return h("table", null, h("thead", null, h("tr", null, ...heads)), body);
}

export function row(columns, cells) {
  return h("tr", null, ...Object.values(columns).map((kind, i) => h(`td.${kind}`, null, cells[i])));
}
