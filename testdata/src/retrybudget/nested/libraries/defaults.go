package libraries

import (
	"context"

	"github.com/minio/minio-go/v7"
	kube "k8s.io/client-go/rest"

	"fixtures/retrybudget/internal/remote"
)

func MinioBad(ctx context.Context) error {
	c, err := minio.New("store:9000", &minio.Options{MaxRetries: 4})
	if err != nil {
		return err
	}
	return remote.Retry(ctx, 3, func() error { // want `3 × 4 = 12 attempts .* over the minio-go client`
		return c.RemoveBucket(ctx, "drafts")
	})
}

// Any package may have set minio.MaxRetry to 1.
func MinioDefaultOK(ctx context.Context) error {
	c, err := minio.New("store:9000", &minio.Options{})
	if err != nil {
		return err
	}
	return remote.Retry(ctx, 3, func() error { return c.RemoveBucket(ctx, "drafts") })
}

// The client repeats only a 429, and after the wait that the server names.
func KubernetesOK(ctx context.Context, c *kube.RESTClient) error {
	return remote.Retry(ctx, 3, func() error {
		_, err := c.Get().AbsPath("/healthz").DoRaw(ctx)
		return err
	})
}
