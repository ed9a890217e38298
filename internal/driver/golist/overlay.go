package golist

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
)

// writeOverlay writes contents to temporary files, and returns the file
// that describes them to the go command's -overlay flag.
func writeOverlay(contents map[string][]byte) (file string, remove func(), err error) {
	dir, err := os.MkdirTemp("", "resillint-overlay")
	if err != nil {
		return "", nil, err
	}
	cleanUp := func() { _ = os.RemoveAll(dir) }
	defer func() {
		if err != nil {
			cleanUp()
		}
	}()
	replace := make(map[string]string)
	for name, content := range contents {
		if content == nil {
			replace[name] = ""
			continue
		}
		replace[name] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[name], content, 0o600); err != nil {
			return "", nil, err
		}
	}
	index, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", nil, err
	}
	file = filepath.Join(dir, "overlay.json")
	return file, cleanUp, os.WriteFile(file, index, 0o600)
}
