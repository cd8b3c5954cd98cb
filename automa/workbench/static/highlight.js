/** @param {string} text @returns {Node[]} */
export const highlighted = (text) => [document.createTextNode(text)];
