//go:build unix

package worktree

import (
	"os"
	"path"

	"golang.org/x/sys/unix"

	"adrbot/internal/text/files"
)

// largestPlain is the size of the largest file that readPlainFiles takes.
const largestPlain = 64 << 10

// readPlainFiles reads those of a folder's files that are small and regular, at
// about half the cost of an [os.File] for each. It leaves nil for any other, and
// after any error: readFile deals with those.
func readPlainFiles(folder *os.Root, names []string, into []*files.File) {
	dir, err := folder.Open(".")
	if err != nil {
		return
	}
	defer func() { _ = dir.Close() }()
	dirFD, room := int(dir.Fd()), make([]byte, largestPlain)
	for i, name := range names {
		into[i] = readPlainFile(dirFD, path.Base(name), room)
	}
}

func readPlainFile(dirFD int, name string, room []byte) *files.File {
	// A link could lead out of the folder, and a pipe would block.
	fd, err := unix.Openat(dirFD, name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = unix.Close(fd) }()
	var info unix.Stat_t
	if unix.Fstat(fd, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFREG || info.Size > largestPlain {
		return nil
	}
	size, err := unix.Read(fd, room)
	if err != nil || int64(size) != info.Size {
		return nil
	}
	return new(files.Decode(string(room[:size])))
}
