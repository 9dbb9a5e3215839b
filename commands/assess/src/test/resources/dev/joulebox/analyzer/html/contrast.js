// Lists the visible text whose contrast is below WCAG AA's 4.5 to 1.
() => {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
      const value = channels(colour)[index] / 255;
      return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    }, 0);
  const ground = (element) => {
    const box = element.closest(".box")?.querySelector("rect");
    if (box && getComputedStyle(box).fill !== "none") return getComputedStyle(box).fill;
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? ground(element.parentElement) : colour;
  };
  const faint = new Set();
  for (const element of document.querySelectorAll("body *:not(:disabled, option, title)")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasText && element.checkVisibility()) {
      const style = getComputedStyle(element);
      const ink = element instanceof SVGElement ? style.fill : style.color;
      const [dark, light] = [luminance(ink), luminance(ground(element))].sort((a, b) => a - b);
      if ((light + 0.05) / (dark + 0.05) < 4.5) faint.add(`${ink} on ${ground(element)}: ${element.tagName}`);
    }
  }
  return [...faint];
}
