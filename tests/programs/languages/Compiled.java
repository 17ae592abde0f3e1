// A loop hot enough for the JIT, whose null checks are faults that the virtual machine handles.
public class Compiled {
    public static void main(String[] arguments) {
        long total = 0;
        for (int i = 0; i < 50_000_000; ++i) {
            String text = i % 10_000_000 == 9_999_999 ? null : "text";
            try {
                total += text.length() + i % 7;
            } catch (NullPointerException expected) {
                total -= 1;
            }
        }
        System.out.println(total);
    }
}
