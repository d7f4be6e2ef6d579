// Package bench holds the benchmarks of the whole engine and of the live loop.
// docs/performance.md says how to run them, and has their figures.
package bench
