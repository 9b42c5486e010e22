import assert from "node:assert/strict";
import { test } from "node:test";
import { createInstance } from "#dist/store/database.js";
import { parseFeature } from "../../eval/tck/features.js";
import { runScenario } from "../../eval/tck/scenario.js";

const FEATURE = `
Feature: Verdicts
  Background:
    Given an empty graph
    And having executed:
      """
      CREATE (:Cat {age: 1})-[:SEES]->(:Dog {age: 2})
      """
  Scenario Outline: Results
    When executing query:
      """
      <query>
      """
    Then the result should be, in any order:
      | x       |
      | <value> |
    Examples:
      | query                               | value                                       |
      | MATCH (c:Cat) RETURN c.age AS x     | 1                                           |
      | MATCH (c:Cat) RETURN c.age AS x     | 1.0                                         |
      | MATCH (c) RETURN c.age AS x         | 1                                           |
      | MATCH x = (:Dog)--() RETURN x       | <(:Dog {age: 2})<-[:SEES]-(:Cat {age: 1})> |
      | MATCH x = (:Dog)--() RETURN x       | <(:Dog {age: 2})-[:SEES]->(:Cat {age: 1})> |
      | RETURN date() AS x                  | 1                                           |
      | RETURN y AS x                       | 1                                           |
  Scenario Outline: Errors
    When executing query:
      """
      RETURN <value>
      """
    Then a SyntaxError should be raised at compile time: UndefinedVariable
    Examples:
      | value |
      | y     |
      | 1     |
`;

test("the conformance runner tells right answers from wrong ones and from refusals", async () => {
  const connection = await (await createInstance(":memory:")).connect();
  const outcomes = [];
  for (const scenario of parseFeature(FEATURE)) outcomes.push((await runScenario(connection, scenario, "")).outcome);
  assert.deepEqual(outcomes, ["passed", "wrong", "wrong", "passed", "wrong", "refused", "wrong", "passed", "wrong"]);
});
