// A whole game, in which player 1 follows a hint at every choice.
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.Collections;

public class NativeGame {
    public interface Shrine extends Library {
        Pointer shrine_game_new(String position, String rules, byte[] error);
        void shrine_game_free(Pointer game);
        int shrine_mover(Pointer game);
        int shrine_play(Pointer game, String moves, byte[] error);
        int shrine_state(Pointer game, int player, int since, byte[] buffer, int size);
        Pointer shrine_search_new(Pointer game, int player, String limits, byte[] error);
        int shrine_search_step(Pointer search, double milliseconds);
        int shrine_search_move(Pointer search, byte[] buffer, int size);
        void shrine_search_free(Pointer search);
    }

    static final Shrine shrine = Native.load(
        "shrine", Shrine.class, Collections.singletonMap(Library.OPTION_STRING_ENCODING, "UTF-8"));
    static final byte[] buffer = new byte[1 << 20]; // for answers and errors alike

    static String answer() { return Native.toString(buffer, "UTF-8"); }
    static void check(boolean isWell) { if (!isWell) throw new IllegalStateException(answer()); }

    // On Android, run this on a thread of its own.
    public static void main(String[] arguments) {
        Pointer game = shrine.shrine_game_new("fen seed 7", "", buffer);
        check(game != null);
        for (int player; (player = shrine.shrine_mover(game)) > 0; ) {
            String limits = player == 1 ? "nodes 200" : "level 2 movetime 300";
            Pointer search = shrine.shrine_search_new(game, player, limits, buffer);
            check(search != null);
            while (shrine.shrine_search_step(search, 20) != 0 && !Thread.interrupted()) {}
            check(shrine.shrine_search_move(search, buffer, buffer.length) >= 0);
            shrine.shrine_search_free(search);
            String move = answer();
            System.out.println((player == 1 ? "Hint: " : "The engine plays ") + move);
            check(shrine.shrine_play(game, move, buffer) == 0);
        }
        check(shrine.shrine_state(game, 1, 0, buffer, buffer.length) >= 0);
        System.out.println(answer());
        shrine.shrine_game_free(game);
    }
}
