# Read by every Bash through BASH_ENV. Each command, and the call of the function around it, goes to TRACE_OUT, as recorders.js
# reads it. This is `set -x`, since test runners set the DEBUG trap themselves.
exec 187>>"$TRACE_OUT"
BASH_XTRACEFD=187
PS4=$'+\t${BASH_SOURCE[0]-}\t$LINENO\t${FUNCNAME[0]-}\t${BASH_SOURCE[1]-}\t${BASH_LINENO[0]-}\t'
set -x
