// Stands in for pwsh.exe. It saves its arguments, each ending in a zero, and its stdin.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t **arguments) {
  FILE *saved = fopen("arguments.bin", "wb");
  for (int index = 1; index < count; index++) {
    fwrite(arguments[index], sizeof(wchar_t), wcslen(arguments[index]) + 1, saved);
  }
  fclose(saved);

  _setmode(_fileno(stdin), _O_BINARY);
  saved = fopen("stdin.bin", "wb");
  for (int byte = getchar(); byte != EOF; byte = getchar()) {
    fputc(byte, saved);
  }
  return fclose(saved);
}
