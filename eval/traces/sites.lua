-- Run by Lua 5.1 before a script. Writes each call that the code under TRACE_CODE makes to TRACE_OUT, as recorders.js reads it.
-- Later versions have dropped the caller's frame by the time that they tell of a tail call.
local getinfo, code = debug.getinfo, os.getenv("TRACE_CODE")
local out = assert(io.open(os.getenv("TRACE_OUT"), "a"))
local function cached(make)
  return setmetatable({}, { __index = function(known, key) known[key] = make(key); return known[key] end })
end
local paths = cached(function(source)
  local path = source:gsub("^@%.?/?", "")
  return path:sub(1, #code) == code and path
end)
local seen = cached(function() return cached(function() return {} end) end)

debug.sethook(function()
  local site = getinfo(3, "Sl")
  if not site or not paths[site.source] then return end
  local callee, known = getinfo(2, "Sn"), seen[site.source][site.currentline]
  local key = callee.name and callee.name .. callee.source .. callee.linedefined
  if not key or known[key] then return end
  known[key] = true
  out:write(table.concat({ paths[site.source], site.currentline, callee.name, paths[callee.source] or "", callee.linedefined }, "\t"), "\n")
end, "c")
