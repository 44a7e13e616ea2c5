// Loaded in front of ALSA, it fails when a test asks for that by making a file.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static int exists(const char *name) {
    return access(name, F_OK) == 0;
}

int snd_pcm_open(void **pcm, const char *name, int stream, int mode) {
    if (exists("unplugged")) return -ENOENT;
    return REAL(snd_pcm_open)(pcm, name, stream, mode);
}

int snd_pcm_wait(void *pcm, int timeout) {
    if (unlink("underrun") == 0) return -EPIPE;
    if (unlink("suspend") == 0) return -ESTRPIPE;
    if (exists("unplugged")) return -ENODEV;
    if (exists("broken")) return -EIO;
    return REAL(snd_pcm_wait)(pcm, timeout);
}
