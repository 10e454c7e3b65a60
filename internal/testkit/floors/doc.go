// Package floors holds the test of the import rule that docs/architecture.md
// describes.
package floors
