module github.com/zeroset3d/zeroset

go 1.26.8

require (
	github.com/twitchyliquid64/golang-asm v0.15.1
	golang.org/x/sys v0.50.0
)
