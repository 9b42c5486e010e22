<?php
// Loaded as `auto_prepend_file`, with Xdebug in its mode `trace`. Writes the functions of the current folder that ran, and where
// each was called, to TRACE_OUT as main.js reads it. With TRACE_CODE, it writes every call that the code there makes, as
// score-calls.js reads it.
namespace CallTrace;

/** The distinct calls in a trace, as callee, file, line and caller. What runs while a file is included is left out. */
function calls(string $trace): array
{
    [$calls, $callers, $including] = [[], [], INF];
    $lines = fopen($trace, 'r');
    while (($text = fgets($lines)) !== false) {
        $fields = explode("\t", rtrim($text));
        if (count($fields) < 10 || $fields[0] > $including) continue;
        [$depth, , , , , $name, $isWritten, $included, $file, $line] = $fields;
        $including = $included !== '' && $name !== 'eval' ? $depth : INF;
        $around = $callers[$depth - 1] ?? null;
        $isNamed = $isWritten && !str_contains($name, '{');
        $callers[$depth] = $isNamed ? $name : $around;
        if ($isNamed || (!$isWritten && getenv('TRACE_CODE'))) $calls["$name $file $line"] = [$name, $file, (int) $line, $around];
    }
    return $calls;
}

function declaration(string $name): ?\ReflectionFunctionAbstract
{
    $parts = preg_split('/->|::/', $name);
    if (count($parts) === 1) return function_exists($name) ? new \ReflectionFunction($name) : null;
    return method_exists(...$parts) ? new \ReflectionMethod(...$parts) : null;
}

(function (): void {
    $root = getcwd() . '/';
    $relative = fn ($path) => str_starts_with($path, $root) && is_file($path) ? substr($path, strlen($root)) : null;
    $trace = xdebug_start_trace(getenv('TRACE_OUT'), XDEBUG_TRACE_COMPUTERIZED);
    register_shutdown_function(function () use ($trace, $relative): void {
        xdebug_stop_trace();
        $rows = [];
        foreach (calls($trace) as [$name, $from, $at, $caller]) {
            $function = declaration($name);
            if (!$function) continue;
            [$file, $code] = [$relative($function->getFileName()), getenv('TRACE_CODE')];
            if ($code && str_starts_with($relative($from) ?? '', $code))
                $rows[] = [$relative($from), $at, $function->getShortName(), $function->getShortName(), $file, $function->getStartLine()];
            if ($code || !$file) continue;
            $rows[] = ['file' => $file, 'line' => $function->getStartLine(), 'name' => $function->getShortName(),
                'from' => $relative($from), 'at' => $at, 'caller' => $caller];
        }
        unlink($trace);
        file_put_contents(getenv('TRACE_OUT'), json_encode($rows));
    });
})();
