//go:build !linux

package app_test

import "errors"

func canRefuseExecutableMemory() bool { return false }

func refuseExecutableMemory() error { return errors.ErrUnsupported }
