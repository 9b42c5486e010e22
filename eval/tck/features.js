// Reads the part of Gherkin that the openCypher TCK uses.

/** The scenarios of a feature file, with one for each example of an outline. A step is `{text, block, table}`. */
export function parseFeature(source) {
  const background = { steps: [] };
  const scenarios = [];
  let current = background;
  let step;
  const lines = source.split(/\r?\n/);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index].trim();
    const [, title] = /^Scenario(?: Outline)?:\s*(.*)/.exec(line) ?? [];
    const [, text] = /^(?:Given|When|Then|And)\s+(.*)/.exec(line) ?? [];
    if (title !== undefined) scenarios.push((current = { title, steps: [...background.steps] }));
    else if (text !== undefined) current.steps.push((step = { text, block: "", table: [] }));
    else if (line.startsWith("Examples:")) step = current.examples = { table: [] };
    else if (line.startsWith("|")) step.table.push(cellsOf(line));
    else if (line === '"""') while (lines[++index].trim() !== '"""') step.block += `${lines[index]}\n`;
  }
  return scenarios.flatMap(expand);
}

function cellsOf(line) {
  const cells = line.match(/(?:\\.|[^|\\])+/g) ?? [];
  return cells.map((cell) => cell.trim().replace(/\\([|\\])/g, "$1"));
}

function expand({ title, steps, examples }) {
  if (!examples) return [{ title, steps }];
  const [names, ...rows] = examples.table;
  return rows.map((row, index) => {
    const fill = (text) => text.replace(/<(\w+)>/g, (whole, name) => row[names.indexOf(name)] ?? whole);
    return {
      title: `${title} #${index + 1}`,
      steps: steps.map(({ text, block, table }) => ({
        text: fill(text),
        block: fill(block),
        table: table.map((cells) => cells.map(fill)),
      })),
    };
  });
}
