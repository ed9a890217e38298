// Package handshake repeats a request because the server asks for another.
package handshake

import (
	"errors"
	"net/http"
)

func send(client *http.Client, req *http.Request) error {
	for range 3 {
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		if resp.StatusCode != http.StatusUnauthorized {
			return nil
		}
		req.Header.Set("Authorization", resp.Header.Get("Www-Authenticate"))
	}
	return errors.New("refused")
}

func ChallengeOK(client *http.Client, req *http.Request) (err error) {
	for range 3 {
		if err = send(client, req); err == nil {
			break
		}
	}
	return err
}
