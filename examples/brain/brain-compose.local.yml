# Settings of this machine. Keep this file out of git.
kernel_version: "1.1.0"
machine: studio-laptop

instances:
  studio:
    brain_name: studio
    feature_set: pro
    active: true
