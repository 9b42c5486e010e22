<?php
// Arrays, and the functions that keep the type of their values.

/** @template T */
class _array {}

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
