package rule

import (
	"strings"

	"github.com/resillint/resillint/internal/model"
)

// InModule reports whether a site is in the module being analysed, and so is the user's to change.
func (p *Pass) InModule(site *model.Site) bool {
	return p.Summary.Owns(site) || p.Module != nil && p.Module.Path != "" && strings.HasPrefix(site.Package+"/", p.Module.Path+"/")
}
