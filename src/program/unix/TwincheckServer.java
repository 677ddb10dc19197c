import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;

/**
 * Runs one program many times in this JVM, each time with its classes loaded anew.
 *
 * <p>Standard input and output are files that the keeper refills, and standard error is a socket. A
 * request is a count and so many arguments. A reply is an exit code and the run's standard error. Each
 * number has four bytes, and each text follows its length. Where a run may differ from a plain one,
 * the server ends in place of a reply.
 */
public final class TwincheckServer {
    /** A program's uses of these members lead here. */
    private static final List<String> REDIRECTED = Arrays.asList(
            "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err",
            "java/lang/System.exit");
    /** What starts so would outlast a run. */
    private static final List<String> REFUSED = Arrays.asList(
            "java/lang/Runtime.exit", "java/lang/Runtime.halt", "java/lang/Runtime.addShutdownHook",
            "java/lang/Runtime.exec", "java/lang/ProcessBuilder.", "java/lang/System.console",
            "java/lang/System.setSecurityManager", "java/lang/System.load", "java/lang/IO.", "java/io/IO.");

    private static final int READY = 0x7477696e;
    private static final int MOST_STDERR_BYTES = 1 << 20;
    /** A collection unloads old classes, and closes the files that runs left open. */
    private static final int RUNS_PER_COLLECTION = 500;
    /** How long threads get to end after `exit`. */
    private static final long EXIT_NANOS = 200_000_000;

    private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();
    /** Kotlin's library is loaded once, like Java's, but for its reader of standard input. */
    private static final Loader LIBRARY = new Loader();

    public static FileDescriptor in, out, err;
    private static volatile Run current;

    /** Ends a thread that has called `exit`. */
    private static final class Exit extends Error {}

    public static void exit(int code) {
        current.end(code);
        throw new Exit();
    }

    private static void refuse() {
        Runtime.getRuntime().halt(1);
    }

    public static void main(String[] program) throws Exception {
        String mainClass = program[0];
        if (mainClass.endsWith(".jar")) {
            try (JarFile jar = new JarFile(mainClass)) {
                mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
        }
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.err)));
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)));
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        ThreadGroup threads = new ThreadGroup("main") {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                // How much stack or heap is left depends on the runs before.
                if (error instanceof VirtualMachineError) {
                    refuse();
                } else if (!(error instanceof Exit)) {
                    super.uncaughtException(thread, error);
                }
            }
        };
        replies.writeInt(READY);
        for (int runs = 1; ; runs++) {
            replies.flush();
            String[] arguments = new String[requests.readInt()];
            for (int at = 0; at < arguments.length; at++) {
                byte[] word = new byte[requests.readInt()];
                requests.readFully(word);
                arguments[at] = new String(word, StandardCharsets.UTF_8);
            }
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            Thread.setDefaultUncaughtExceptionHandler(null);
            current = new Run();
            current.start(threads, mainClass, arguments);
            current.waitFor(threads);
            if (runs % RUNS_PER_COLLECTION == 0) {
                System.gc();
            }
            replies.writeInt(current.code & 0xFF);
            replies.writeInt(current.stderr.size());
            current.stderr.writeTo(replies);
        }
    }

    private static final class Run {
        final FileInputStream input = new FileInputStream("/dev/stdin");
        final FileOutputStream output = new FileOutputStream("/dev/stdout");
        final FileOutputStream nowhere = new FileOutputStream("/dev/null");
        final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
        volatile int code;
        volatile boolean hasEnded;
        volatile long endTime;

        /** The streams are buffered as the JVM's own are. */
        Run() throws IOException {
            in = input.getFD();
            out = output.getFD();
            err = nowhere.getFD();
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(output), true, "UTF-8"));
            System.setErr(new PrintStream(new OutputStream() {
                @Override
                public void write(int value) {
                    if (stderr.size() > MOST_STDERR_BYTES) {
                        refuse();
                    } else if (!hasEnded) {
                        stderr.write(value);
                    }
                }
            }, true, "UTF-8"));
        }

        void start(ThreadGroup threads, String mainClass, String[] arguments) {
            Loader loader = new Loader();
            Thread main = new Thread(threads, () -> {
                try {
                    Method method = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
                    method.setAccessible(true);
                    method.invoke(null, (Object) arguments);
                } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                    code = hasEnded ? code : 1;
                    threads.uncaughtException(Thread.currentThread(), thrown instanceof Error ? thrown : thrown.getCause());
                } catch (Throwable unusual) {
                    refuse();
                }
            }, "main");
            main.setContextClassLoader(loader);
            main.start();
        }

        /** A JVM waits for every thread but the daemons, and none of those can be stopped here. */
        void waitFor(ThreadGroup threads) throws InterruptedException {
            Thread[] first = new Thread[1];
            while (threads.enumerate(first) > 0) {
                if (first[0].isDaemon()) {
                    end(code);
                }
                if (hasEnded && System.nanoTime() - endTime > EXIT_NANOS) {
                    refuse();
                }
                first[0].join(10);
            }
            end(code);
        }

        /** Whatever the program prints from now on is lost, as after a real `exit`. */
        synchronized void end(int exitCode) {
            if (hasEnded) {
                return;
            }
            code = exitCode;
            endTime = System.nanoTime();
            hasEnded = true;
            try {
                input.close();
                output.close();
                nowhere.close();
            } catch (IOException error) {
                refuse();
            }
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(TwincheckServer.class.getName())) {
                return TwincheckServer.class;
            }
            if (this != LIBRARY && name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) {
                return LIBRARY.loadClass(name);
            }
            if (!CLASS_FILES.containsKey(name)) {
                try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                    if (file == null) {
                        throw new ClassNotFoundException(name);
                    }
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    byte[] block = new byte[1 << 13];
                    for (int length; (length = file.read(block)) > 0; ) {
                        bytes.write(block, 0, length);
                    }
                    CLASS_FILES.put(name, redirected(bytes.toByteArray(), this != LIBRARY));
                } catch (IOException error) {
                    refuse();
                }
            }
            byte[] bytes = CLASS_FILES.get(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** A class file with this class added to its constant pool, as the owner of the `REDIRECTED` members. */
    private static byte[] redirected(byte[] bytes, boolean mayRefuse) throws IOException {
        final int utf8 = 1, longInteger = 5, doubleNumber = 6, classRef = 7, fieldRef = 9, methodRef = 10;
        // An entry's size after its tag, by that tag.
        final int[] sizes = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] starts = new int[count];
        for (int entry = 1; entry < count; entry++) {
            int tag = bytes[end];
            starts[entry] = end + 1;
            end += 1 + sizes[tag] + (tag == utf8 ? file.getChar(end + 1) : 0);
            entry += tag == longInteger || tag == doubleNumber ? 1 : 0;
        }
        for (int start : starts) {
            if (start > 0 && (bytes[start - 1] == fieldRef || bytes[start - 1] == methodRef)) {
                String member = nameAt(file, starts, start) + "." + nameAt(file, starts, start + 2);
                if (REDIRECTED.contains(member)) {
                    file.putChar(start, (char) (count + 1));
                } else if (mayRefuse && REFUSED.stream().anyMatch(member::startsWith)) {
                    refuse();
                }
            }
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(bytes, 0, end);
        writer.write(utf8);
        writer.writeUTF(TwincheckServer.class.getName());
        writer.write(classRef);
        writer.writeChar(count);
        writer.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }

    /** The name of the class or the member whose entry's number stands at this offset. */
    private static String nameAt(ByteBuffer file, int[] starts, int offset) {
        int text = starts[file.getChar(starts[file.getChar(offset)])];
        return new String(file.array(), text + 2, file.getChar(text), StandardCharsets.UTF_8);
    }
}
