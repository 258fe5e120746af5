appId: app.rushes.desktop
productName: Rushes
directories:
  output: release
files:
  - dist/**
  - package.json
# Both native packages ship Node-API builds, which load in Electron as they are.
npmRebuild: false
asarUnpack:
  - node_modules/better-sqlite3/**
  - node_modules/onnxruntime-node/**
  - node_modules/ffmpeg-static/**
  - node_modules/@derhuerst/ffprobe-static/**
electronFuses:
  # Model hosts are forked as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
mac:
  category: public.app-category.video
  target: dmg
win:
  target: nsis
linux:
  category: AudioVideo
  target: AppImage
