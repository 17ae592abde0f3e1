// Threads, child processes, files, signals and garbage. Prints a verdict for each.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

public class Chores {
    record Tree(Tree left, Tree right) {
        static Tree grow(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(grow(depth - 1), grow(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    static void check(String name, Callable<Boolean> chore) throws Exception {
        System.out.println(name + (chore.call() ? " ok" : " failed"));
    }

    static boolean throwsA(Class<?> kind, Runnable chore) {
        try {
            chore.run();
            return false;
        } catch (Throwable thrown) {
            return kind.isInstance(thrown);
        }
    }

    public static void main(String[] arguments) throws Exception {
        check("garbage", () -> IntStream.range(0, 300).parallel().allMatch(i -> Tree.grow(14).size() == 32767));
        // The machine learns of these two by SIGSEGV.
        check("null", () -> throwsA(NullPointerException.class, () -> new Tree(Tree.grow(1), null).size()));
        check("overflow", () -> throwsA(StackOverflowError.class, () -> Tree.grow(-1)));
        check("files", () -> {
            String text = "line\n".repeat(100000);
            Files.writeString(Path.of("text"), text);
            return new String(new ProcessBuilder("cat", "text").start().getInputStream().readAllBytes()).equals(text);
        });
        check("interruption", () -> {
            Thread sleeper = new Thread(java.util.concurrent.locks.LockSupport::park);
            sleeper.start();
            sleeper.interrupt();
            sleeper.join();
            return true;
        });
        check("children", () -> {
            Process child = new ProcessBuilder("sleep", "100").start();
            child.destroy();
            return child.waitFor() == 128 + 15;
        });
    }
}
