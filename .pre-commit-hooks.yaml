- id: resillint
  name: resillint
  description: Find the bugs that turn one slow dependency into an outage.
  language: golang
  entry: resillint
  files: (\.go|(^|/)go\.mod|(^|/)\.resillint\.ya?ml)$
  # An edit in one package can cause a finding in another.
  pass_filenames: false
