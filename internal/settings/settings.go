// Package settings reads .resillint.yaml.
package settings

// Limits are the thresholds above which rules report.
type Limits struct {
	Attempts     int64 // attempts of all nested retries together
	Slots        int64 // capacity of a channel
	Bytes        int64 // size of a channel's buffer
	RequestBytes int64 // size of a channel's buffer that each request allocates
}

// DefaultLimits apply where no settings file says otherwise.
var DefaultLimits = Limits{Attempts: 6, Slots: 100_000, Bytes: 64 << 20, RequestBytes: 4 << 20}
