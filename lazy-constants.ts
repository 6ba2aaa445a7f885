// Rewrites a bundle so that each top-level constant is computed when it is first read. The library makes hundreds of
// patterns, word sets and schemas on loading, and one hook needs few of them.
import ts from "typescript";

const isCheap = (value: ts.Expression): boolean =>
  ts.isArrowFunction(value) ||
  ts.isFunctionExpression(value) ||
  ts.isStringLiteralLike(value) ||
  ts.isNumericLiteral(value);

/** Whether an identifier stands for a variable, and does not name a property, a label or a declaration. */
function isReference(node: ts.Identifier): boolean {
  const { name, propertyName, label } = node.parent as ts.Node & Record<string, unknown>;
  return ts.isShorthandPropertyAssignment(node.parent) || ![name, propertyName, label].includes(node);
}

function isWritten(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    return parent.left === node && kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
  // Perhaps a part of the pattern in `[a, b] = …` or `({ a } = …)`.
  const parts = [
    ts.isArrayLiteralExpression,
    ts.isObjectLiteralExpression,
    ts.isObjectLiteralElementLike,
    ts.isSpreadElement,
  ];
  return parts.some((isPart) => isPart(parent)) && isWritten(parent);
}

function referencesIn(file: ts.SourceFile): Map<string, ts.Identifier[]> {
  const references = new Map<string, ts.Identifier[]>();
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node) && isReference(node)) {
      if (!references.get(node.text)?.push(node)) references.set(node.text, [node]);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return references;
}

/**
 * `var A = f()` becomes `var A, make$A = () => A = f()`, and each use of it `(A ?? make$A())`. The code must be
 * esbuild's, with its names not minified, since no inner name then hides a top-level one. A constant must not be there
 * for a side effect, nor depend on when it is made.
 */
export function withLazyConstants(code: string): string {
  const file = ts.createSourceFile("bundle.js", code, ts.ScriptTarget.Latest, true);
  const references = referencesIn(file);
  const declarations = file.statements
    .filter(ts.isVariableStatement)
    .flatMap((one) => one.declarationList.declarations);
  const edits = declarations.flatMap(({ name, initializer }) => {
    if (!ts.isIdentifier(name) || !initializer || isCheap(initializer)) return [];
    const [{ text }, uses = []] = [name, references.get(name.text)];
    if (uses.some(isWritten)) return [];
    const read = `(${text} ?? make$${text}())`;
    return [
      { node: name, text: `${text}, make$${text} = () => ${text}` },
      ...uses.map((node) => ({
        node,
        text: ts.isShorthandPropertyAssignment(node.parent) ? `${text}: ${read}` : read,
      })),
    ];
  });
  edits.sort((a, b) => a.node.end - b.node.end);
  const parts = edits.map(({ node, text }, at) => code.slice(edits[at - 1]?.node.end, node.getStart()) + text);
  return parts.join("") + code.slice(edits.at(-1)?.node.end);
}
