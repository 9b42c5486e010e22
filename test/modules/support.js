/** Python files in which each function calls the others of its group. `groups` maps a folder to the names of its files. */
export function clusters(groups) {
  const files = {};
  for (const [folder, names] of groups) {
    const others = (name) => names.filter((other) => other !== name);
    for (const name of names) {
      const imports = others(name).map((other) => `from ${folder.replaceAll("/", ".")}.${other} import do_${other}\n`);
      const calls = others(name).map((other) => `    do_${other}()\n`);
      files[`${folder}/${name}.py`] = `${imports.join("")}\ndef do_${name}():\n${calls.join("")}    return 1\n`;
    }
  }
  return files;
}

export function numbered(word, amount) {
  return Array.from({ length: amount }, (_, index) => `${word}_${String.fromCharCode(97 + index)}`);
}
