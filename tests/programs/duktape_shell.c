// Runs the JavaScript file that its argument names in Duktape, as a real program to measure.
#include <duktape.h>
#include <stdio.h>

static duk_ret_t print(duk_context* context) {
    duk_push_string(context, " ");
    duk_insert(context, 0);
    duk_join(context, duk_get_top(context) - 1);
    puts(duk_safe_to_string(context, -1));
    return 0;
}

int main(int argc, char** argv) {
    static char script[1 << 20];
    FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (file == NULL) {
        fputs("give one readable script\n", stderr);
        return 2;
    }
    const size_t size = fread(script, 1, sizeof script, file);
    fclose(file);

    duk_context* context = duk_create_heap_default();
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    const int failed = duk_peval_lstring(context, script, size) != 0;
    if (failed) fprintf(stderr, "%s\n", duk_safe_to_string(context, -1));
    duk_destroy_heap(context);
    return failed;
}
