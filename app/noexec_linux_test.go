package app_test

import "golang.org/x/sys/unix"

// Linux 6.3 and later let a process forbid itself to make memory executable.

func canRefuseExecutableMemory() bool {
	_, err := unix.PrctlRetInt(unix.PR_GET_MDWE, 0, 0, 0, 0)
	return err == nil
}

func refuseExecutableMemory() error {
	return unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0)
}
