package vm_test

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm"
)

func TestInterpreter(t *testing.T) { evaltest.Run(t, vm.Compile) }
