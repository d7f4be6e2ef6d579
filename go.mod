module github.com/zeroset3d/zeroset

go 1.26.8

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/natefinch/atomic v1.0.1
	github.com/spf13/cobra v1.10.2
	github.com/twitchyliquid64/golang-asm v0.15.1
	golang.org/x/image v0.49.0
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
)

require (
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/spf13/pflag v1.0.9 // indirect
)
