package app

import (
	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/files"
)

func emitCommand() *cobra.Command {
	var source sourceFlags
	var kind, output string
	command := &cobra.Command{
		Use:   "emit SOURCE --as vm",
		Short: "Write the model's graph",
		RunE: func(command *cobra.Command, args []string) error {
			if err := choose("as", &kind, "vm"); err != nil {
				return err
			}
			j, err := source.jobWriting(output, command, args)
			if err != nil {
				return err
			}
			ctx, stop := interruptible(command)
			defer stop()
			m, err := j.compile(ctx)
			switch {
			case err != nil:
				return err
			case output == "":
				return m.WriteVM(command.OutOrStdout())
			}
			return files.Write(output, m.WriteVM)
		},
	}
	source.register(command)
	command.Flags().StringVar(&kind, "as", "", "the `KIND` of text; this version has vm, which lists one node a line")
	command.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write (default: standard output)")
	return command
}
