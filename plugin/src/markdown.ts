// Keeping text as text in editors, which render Markdown. A notice or a question can quote a project's files.

function fenceFor(text: string, shortest: string): string {
  let fence = shortest;
  while (text.includes(fence)) fence += "`";
  return fence;
}

export function codeBlock(text: string): string {
  const fence = fenceFor(text, "```");
  return `\n\n${fence}text\n${text}\n${fence}\n\n`;
}

/** For the title of a permission request, of which Zed shows only the first line. */
export function codeLine(text: string): string {
  const fence = fenceFor(text, "`");
  return `${fence} ${text.replace(/[\r\n]+ */g, " ")} ${fence}`;
}
