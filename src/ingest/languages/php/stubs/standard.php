<?php
// Arrays, and the functions that keep the type of their values.

/** @template T */
class _array {}

/**
 * The members that a magic method makes.
 * @template T
 */
class _made
{
    public $value;

    /** @return T */
    public function _call(...$arguments) {}
}

/**
 * @template T
 * @template R
 * @param callable(T): R $step
 * @param T[] $items
 * @return R[]
 */
function array_map($step, $items, ...$more) {}
/**
 * @template T
 * @param T[] $items
 * @param callable(T, T) $order
 */
function usort($items, $order) {}

/**
 * @template T
 * @param T $items
 * @return T
 */
function array_filter($items, ...$more) {}
/**
 * @template T
 * @param T $items
 * @return T
 */
function array_values($items) {}
/**
 * @template T
 * @param T $items
 * @return T
 */
function array_reverse($items, ...$more) {}
/**
 * @template T
 * @param T $items
 * @return T
 */
function array_merge($items, ...$more) {}
/**
 * @template T
 * @param T[] $items
 * @return T
 */
function array_pop($items) {}
/**
 * @template T
 * @param T[] $items
 * @return T
 */
function array_shift($items) {}
/**
 * @template T
 * @param T[] $items
 * @return T
 */
function reset($items) {}
/**
 * @template T
 * @param T[] $items
 * @return T
 */
function end($items) {}
