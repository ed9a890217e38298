package catalog

import (
	"slices"
	"strings"
)

// testFrameworks are trees of packages that only test suites import.
var testFrameworks = []string{
	"github.com/cucumber/godog",
	"github.com/onsi/ginkgo",
	"github.com/onsi/gomega",
	"github.com/smartystreets/goconvey",
	"sigs.k8s.io/controller-runtime/pkg/envtest",
	"sigs.k8s.io/e2e-framework",
}

// IsTestFramework reports whether importing path shows a package to be part of a test suite.
func IsTestFramework(path string) bool {
	return slices.ContainsFunc(testFrameworks, func(tree string) bool { return strings.HasPrefix(path+"/", tree+"/") })
}
