// Package records writes the text of a new decision record. [LoadTemplates] finds
// the templates that a log can use: the built-in ones, the repository's own, and
// one that copies the shape of its existing records. [Template.Record] fills one
// in, and reads the result back to check that nothing was lost or forged.
package records
