// Package native is the back end of package simd for the processor that the program is built for.
package native
