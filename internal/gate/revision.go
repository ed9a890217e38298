package gate

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
)

// A Revision is the code at an earlier commit. It is held as an overlay on
// the work tree, so nothing is checked out, and the cache serves every
// package that has not changed.
type Revision struct {
	// Overlay turns the work tree into the revision. It is nil for a file that came later.
	Overlay map[string][]byte

	root  string
	files map[string]bool // all that the commit has
}

// MergeBase returns the last commit that rev shares with HEAD, in the
// repository that dir lies in.
func MergeBase(ctx context.Context, dir, rev string) (*Revision, error) {
	out, err := git(ctx, dir, "", "rev-parse", "--is-shallow-repository", "--show-cdup")
	if err != nil {
		return nil, err
	}
	shallow, up, _ := strings.Cut(out, "\n")
	if shallow == "true" {
		return nil, errors.New("the clone is shallow, so the merge base is not known; run git fetch --unshallow, or give actions/checkout fetch-depth: 0")
	}
	root, err := ancestor(dir, strings.TrimSpace(up))
	if err != nil {
		return nil, err
	}
	commit, err := git(ctx, root, "", "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil || !isObjectName(strings.TrimSpace(commit)) {
		return nil, errors.Join(ctx.Err(), errors.New("unknown revision; fetch it, or check its name"))
	}
	base, err := git(ctx, root, "", "merge-base", "HEAD", strings.TrimSpace(commit))
	if err != nil {
		return nil, fmt.Errorf("no merge base with HEAD: %w", err)
	}
	r := &Revision{Overlay: map[string][]byte{}, root: root, files: map[string]bool{}}
	return r, r.load(ctx, strings.TrimSpace(base))
}

func isObjectName(s string) bool { return strings.Trim(s, "0123456789abcdef") == "" }

// ancestor returns the folder that git calls up from dir, spelt as dir is if
// it can be, since that is how the go command will spell it.
func ancestor(dir, up string) (string, error) {
	real, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	if same, err := filepath.EvalSymlinks(filepath.Join(dir, up)); err != nil || same != filepath.Join(real, up) {
		return "", fmt.Errorf("%s is a symbolic link into the repository; run in %s", dir, real)
	}
	return filepath.Join(dir, up), nil
}

func (r *Revision) load(ctx context.Context, commit string) error {
	tree, err := gitList(ctx, r.root, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return err
	}
	// This also lists files that were only touched; unlike git diff, it does not write the index.
	changed, err := gitList(ctx, r.root, "diff-index", "--name-only", "--no-renames", "-z", commit, "--")
	if err != nil {
		return err
	}
	untracked, err := gitList(ctx, r.root, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(changed, untracked) {
		if affectsBuild(name) {
			r.Overlay[r.path(name)] = nil
		}
	}

	var names, objects []string
	for _, line := range tree {
		about, name, _ := strings.Cut(line, "\t") // "MODE TYPE OBJECT\tNAME"
		name = r.path(name)
		r.files[name] = true
		if _, ok := r.Overlay[name]; ok && strings.HasPrefix(about, regularFile) {
			names, objects = append(names, name), append(objects, about[strings.LastIndexByte(about, ' ')+1:])
		}
	}
	contents, err := gitBlobs(ctx, r.root, objects)
	for i, content := range contents {
		r.Overlay[names[i]] = content
	}
	return err
}

// regularFile begins git's mode for a file that is not a link or a submodule.
const regularFile = "100"

func (r *Revision) path(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

func affectsBuild(name string) bool {
	return path.Ext(name) == ".go" ||
		slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, path.Base(name))
}

// Baseline returns the findings of a run on the revision. It leaves out those
// in files that git ignores or a submodule holds, which the overlay could not
// turn back: nothing shows that they are old.
func (r *Revision) Baseline(result *driver.Result) *Baseline {
	findings := slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool {
		_, analysed := result.Files[f.Start.File] // not so if a //line directive names it
		return analysed && !r.files[f.Start.File]
	})
	return NewBaseline(r.root, findings, finding.NewSources(r.Overlay))
}
