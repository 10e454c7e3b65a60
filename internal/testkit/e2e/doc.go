// Package e2e holds the end-to-end tests and benchmarks. Each drives the real
// server over HTTP, as people would, through the stand-in for GitHub.
package e2e
