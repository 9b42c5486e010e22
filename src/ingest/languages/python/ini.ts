// Reads setup.cfg, tox.ini and pytest.ini, where a value goes on over the indented lines after it.
export type Sections = ReadonlyMap<string, ReadonlyMap<string, string>>;

export function readSections(text: string): Sections {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let key: string | undefined;
  let keyIndent = 0;
  for (const line of text.split("\n")) {
    const content = line.replace(/(?:^|\s)[#;].*/s, "").trim();
    if (!content) continue;
    const indent = line.search(/\S/);
    if (key !== undefined && indent > keyIndent) section.set(key, `${section.get(key)}\n${content}`);
    else if (/^\[.*\]$/.test(content)) {
      sections.set(content.slice(1, -1).trim(), (section = new Map()));
      key = undefined;
    } else {
      const sign = content.search(/[=:]/);
      [key, keyIndent] = [sign < 0 ? undefined : content.slice(0, sign).trim().replaceAll("-", "_"), indent];
      if (key !== undefined) section.set(key, content.slice(sign + 1).trim());
    }
  }
  return sections;
}
