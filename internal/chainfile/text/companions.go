package text

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"mixwell/internal/rows"
)

// companionName matches the files that JAGS, BUGS, GetDist, Cobaya and MontePython write beside
// their chains.
var companionName = regexp.MustCompile(
	`(?i)(index0?\.txt|codatable\d+\.txt|(^|/)log\.param|` +
		`\.(ind|paramnames|ranges|properties\.ini|inputparams|covmat|bestfit|checkpoint|progress|` +
		`(input|updated)\.yaml))$`)

// IsCompanion reports whether a file's name shows that it only describes chain files.
func IsCompanion(path string) bool { return companionName.MatchString(filepath.ToSlash(path)) }

// JAGS writes what it monitors over all the chains together, such as pD, as if it were chain 0.
// That file has an index of its own.
var jagsPooledChain = regexp.MustCompile(`chain0\.txt(\.gz)?$`)

const jagsPooledIndex = "index0.txt"

// IsPooledByJAGS reports whether a file is JAGS's chain 0, which is not really a chain.
func IsPooledByJAGS(path string) bool {
	if !jagsPooledChain.MatchString(path) {
		return false
	}
	_, err := os.Stat(codaStem(path) + jagsPooledIndex)
	return err == nil
}

// ChainsOfRoot returns the chain files of a GetDist root: root.txt, root_1.txt, root.1.txt and so
// on. It returns nil if there are none.
func ChainsOfRoot(root string) []string {
	folder, rootName := filepath.Split(root)
	if rootName == "" {
		return nil
	}
	entries, _ := os.ReadDir(folder + ".") // a folder that cannot be read has no chains
	var paths []string
	for _, entry := range entries {
		roots := possibleRootsOf(entry.Name())
		hasRoot := roots.withNumber == rootName || roots.withoutNumber == rootName
		if hasRoot && strings.HasSuffix(entry.Name(), ".txt") {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}

// readFirstExisting reads the first of the files that exists. The path is empty if none does.
func readFirstExisting(paths ...string) (path, text string, err error) {
	for _, path := range paths {
		text, err := rows.ReadText(path, rows.MaxLine)
		if !errors.Is(err, fs.ErrNotExist) {
			return path, text, err
		}
	}
	return "", "", nil
}
