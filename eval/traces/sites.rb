# Loaded with `ruby -r`. Writes each call that the code under TRACE_CODE makes to TRACE_OUT, as score-calls.js reads it:
# the site, the name that is called, the method's own name, and where it is defined if that is in the current folder.
require "json"

module SiteTrace
  ROOT = "#{Dir.pwd}/"
  CODE = ENV.fetch("TRACE_CODE")
  PATHS = Hash.new do |known, path|
    whole = File.expand_path(path.to_s, ROOT)
    known[path] = (whole.delete_prefix(ROOT) if whole.start_with?(ROOT) && File.file?(whole))
  end
  SEEN = Hash.new { |files, file| files[file] = Hash.new { |lines, line| lines[line] = {}.compare_by_identity } }
  METHOD_OF = Module.instance_method(:instance_method)
  ROWS = {}

  # An accessor has no frame of its own, like a method that is written in C.
  def self.place_of(point)
    point.event == :call ? [point.path, point.lineno] : METHOD_OF.bind_call(point.defined_class, point.method_id).source_location
  rescue NameError
    nil
  end

  TRACE = TracePoint.new(:call, :c_call) do |point|
    site = point.event == :call ? caller_locations(2, 1).first : point
    next unless (file = PATHS[site&.path])&.start_with?(CODE)

    names = SEEN[file][site.lineno][point.defined_class] ||= {}
    next if names[point.callee_id]

    names[point.callee_id] = true
    path, line = place_of(point)
    ROWS[[file, site.lineno, point.callee_id, point.method_id, PATHS[path], line]] = true
  end
  TRACE.enable

  # Registered before the runner's own, and so run after the tests.
  owner = Process.pid
  at_exit do
    TRACE.disable
    File.write(ENV.fetch("TRACE_OUT"), JSON.generate(ROWS.keys)) if Process.pid == owner
  end
end
