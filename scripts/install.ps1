# Downloads a release of jumpseat for Windows, verifies its checksum, and puts the binary in ~\.local\bin or
# JUMPSEAT_INSTALL_DIR. JUMPSEAT_RELEASE is the address of the release's files.
& {
    $ErrorActionPreference = 'Stop'
    # Windows PowerShell downloads many times slower while it shows progress.
    $ProgressPreference = 'SilentlyContinue'

    $release = if ($env:JUMPSEAT_RELEASE) { $env:JUMPSEAT_RELEASE } else { '@RELEASE@' }
    $folder = if ($env:JUMPSEAT_INSTALL_DIR) { $env:JUMPSEAT_INSTALL_DIR } else { Join-Path $HOME '.local\bin' }
    if ($release -notlike 'http*') {
        throw 'This copy of the installer belongs to no release. Set JUMPSEAT_RELEASE to the address of one.'
    }
    $archive = 'jumpseat-win32-x64.tar.gz'

    $download = New-Item -ItemType Directory (Join-Path ([IO.Path]::GetTempPath()) ([Guid]::NewGuid()))
    Push-Location -LiteralPath $download.FullName
    try {
        foreach ($file in $archive, 'SHA256SUMS') {
            Invoke-WebRequest -UseBasicParsing -Uri "$release/$file" -OutFile $file
        }
        $found = (Get-FileHash -Algorithm SHA256 $archive).Hash
        if ((Get-Content SHA256SUMS) -notcontains "$found  $archive") {
            throw "$archive does not have the checksum in SHA256SUMS, so nothing was installed."
        }
        tar -xzf $archive jumpseat.exe
        if ($LASTEXITCODE) { throw "Cannot unpack $archive." }
        Pop-Location
        New-Item -ItemType Directory -Force $folder | Out-Null
        Move-Item -Force -LiteralPath (Join-Path $download.FullName jumpseat.exe) -Destination (Join-Path $folder jumpseat.exe)
    } finally {
        if ($PWD.Path -eq $download.FullName) { Pop-Location }
        Remove-Item -Recurse -Force -LiteralPath $download.FullName
    }

    "Installed $(Join-Path $folder jumpseat.exe)."
    if (($env:PATH -split [IO.Path]::PathSeparator) -contains $folder) { 'Next, run: jumpseat install' }
    else { "Next, add $folder to PATH, and run: jumpseat install" }
}
