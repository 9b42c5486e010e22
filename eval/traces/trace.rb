# Loaded with `ruby -r`. Writes the methods of the current folder that ran, and where each was called, to TRACE_OUT as main.js reads it.
require "json"

module CallTrace
  ROOT = "#{Dir.pwd}/"
  PATHS = Hash.new do |known, path|
    whole = File.expand_path(path.to_s, ROOT)
    known[path] = (whole.delete_prefix(ROOT) if whole.start_with?(ROOT) && File.file?(whole))
  end
  DEFINITIONS = Hash.new { |known, file| known[file] = definitions(RubyVM::AbstractSyntaxTree.parse_file(ROOT + file)) }
  CALLS = {}

  # Each `def` as its lines and its name, an inner one before the one around it.
  def self.definitions(node)
    inner = node.children.grep(RubyVM::AbstractSyntaxTree::Node).flat_map { |child| definitions(child) }
    return inner unless %i[DEFN DEFS].include?(node.type)

    inner << [node.first_lineno..node.last_lineno, node.children.grep(Symbol).first.to_s]
  end

  def self.rows
    CALLS.keys.filter_map do |file, line, name, from, at|
      next unless DEFINITIONS[file].any? { |lines, defined| lines.first == line && defined == name.to_s }

      around = from && DEFINITIONS[from].find { |lines, _| lines.cover?(at) }
      { file: file, line: line, name: name, from: from, at: at, caller: around&.last }
    end
  end

  TRACE = TracePoint.new(:call) do |point|
    next unless (file = PATHS[point.path])

    # A method that is written in C takes the place of its own caller, so `new` and `send` are looked through.
    site = caller_locations(2, 1).first
    key = [file, point.lineno, point.method_id, PATHS[site&.path], site&.lineno]
    CALLS[key] ||= true unless CALLS.key?(key) || caller_locations.any? { |frame| frame.label == "<top (required)>" }
  end
  TRACE.enable

  # Registered before the runner's own, and so run after the tests.
  owner = Process.pid
  at_exit do
    TRACE.disable
    File.write(ENV.fetch("TRACE_OUT"), JSON.generate(rows)) if Process.pid == owner
  end
end
