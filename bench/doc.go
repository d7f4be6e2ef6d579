// Package bench holds the benchmarks of the live loop; its command compare times the
// engine beside Fidget. docs/performance.md says how to run them, and has their figures.
package bench
