/* Lets a program steer its own measurement. It needs no library, and does nothing unless the
 * program runs under "pca collect".
 *
 *     pca_event("solve");   data from here on belongs to this event
 *     pca_pause();          nothing is kept from here, in any thread or process of the run
 *     pca_resume();
 *
 * Each is a getpid system call with arguments, which the kernel ignores and PCA's agent does not.
 * Under PCA it waits for the collector, so keep it out of inner loops. */
#ifndef PCA_H
#define PCA_H

#define PCA_SIGNATURE 0x50434121L
#define PCA_EVENT 1L
#define PCA_PAUSE 2L
#define PCA_RESUME 3L

#if defined(__linux__) && defined(__x86_64__) && defined(__GNUC__)

#ifdef __cplusplus
extern "C" {
#endif
/* The C library's syscall(), which its headers hide from strict C. */
/* NOLINTNEXTLINE(readability-identifier-naming) */
long pca_system_call(long number, ...) __asm__("syscall");
#ifdef __cplusplus
}
#endif

#define PCA_TELL(what, text) ((void)pca_system_call(39L, PCA_SIGNATURE, what, text))
#else
#define PCA_TELL(what, text) ((void)(text))
#endif

#define pca_event(name) PCA_TELL(PCA_EVENT, 1 ? (name) : "")
#define pca_pause() PCA_TELL(PCA_PAUSE, "")
#define pca_resume() PCA_TELL(PCA_RESUME, "")

#endif
