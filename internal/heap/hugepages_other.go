//go:build !linux

package heap

func requestHugePages() {}
