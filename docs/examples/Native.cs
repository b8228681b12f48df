// A whole game, in which player 1 follows a hint at every choice.
using System;
using System.Collections;
using System.Runtime.InteropServices;
using System.Text;

public static class Native
{
#if UNITY_IOS && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "shrine";
#endif
    [DllImport(Library)] static extern IntPtr shrine_game_new(byte[] position, byte[] rules, byte[] error);
    [DllImport(Library)] static extern void shrine_game_free(IntPtr game);
    [DllImport(Library)] static extern int shrine_mover(IntPtr game);
    [DllImport(Library)] static extern int shrine_play(IntPtr game, byte[] moves, byte[] error);
    [DllImport(Library)] static extern int shrine_state(IntPtr game, int player, int since, byte[] buffer, int size);
    [DllImport(Library)] static extern IntPtr shrine_search_new(IntPtr game, int player, byte[] limits, byte[] error);
    [DllImport(Library)] static extern int shrine_search_step(IntPtr search, double milliseconds);
    [DllImport(Library)] static extern int shrine_search_move(IntPtr search, byte[] buffer, int size);
    [DllImport(Library)] static extern void shrine_search_free(IntPtr search);

    static readonly byte[] buffer = new byte[1 << 20]; // for answers and errors alike

    static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");
    static string Answer() => Encoding.UTF8.GetString(buffer, 0, Array.IndexOf(buffer, (byte)0));
    static void Check(bool isWell) { if (!isWell) throw new InvalidOperationException(Answer()); }

    // In Unity: StartCoroutine(Native.Play(Debug.Log)).
    public static IEnumerator Play(Action<string> show)
    {
        IntPtr game = shrine_game_new(Utf8("fen seed 7"), Utf8(""), buffer);
        Check(game != IntPtr.Zero);
        for (int player; (player = shrine_mover(game)) > 0;)
        {
            string limits = player == 1 ? "nodes 200" : "level 2 movetime 300";
            IntPtr search = shrine_search_new(game, player, Utf8(limits), buffer);
            Check(search != IntPtr.Zero);
            while (shrine_search_step(search, 2) != 0) yield return null; // until the next frame
            Check(shrine_search_move(search, buffer, buffer.Length) >= 0);
            shrine_search_free(search);
            string move = Answer();
            show((player == 1 ? "Hint: " : "The engine plays ") + move);
            Check(shrine_play(game, Utf8(move), buffer) == 0);
        }
        Check(shrine_state(game, 1, 0, buffer, buffer.Length) >= 0);
        show(Answer());
        shrine_game_free(game);
    }

    public static void Main()
    {
        for (IEnumerator frames = Play(Console.WriteLine); frames.MoveNext();) { }
    }
}
