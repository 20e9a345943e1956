/** The element of index.html that has this id. */
export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Leaves text that is the same alone, so that a screen reader does not say it again. */
export function setText(element: Element | null, text: string): void {
  if (element && element.textContent !== text) element.textContent = text;
}

/** With empty text, takes the message away. */
export function showMessage(text: string): void {
  byId('message').hidden = text === '';
  setText(byId('message').firstElementChild, text);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
