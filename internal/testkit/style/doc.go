// Package style holds the test that keeps conditions easy to read, in all code
// but tests. No linter has its two rules:
//
//   - A condition has at most four terms. Name the ideas in a longer one, with
//     booleans, small functions or early returns.
//   - The header of an if or a switch only declares variables, or assigns an
//     error to err. Any other statement goes on a line of its own.
package style
