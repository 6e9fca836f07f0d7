//go:build !windows

package tape

import "os"

// namelessFile returns a temporary file that lasts only while it is open.
func namelessFile() (*os.File, error) {
	file, err := os.CreateTemp("", "mixwell-answers-*")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
