// What the EARTH unit's modules share. docs/earth.md describes the events and the messages.

/* verilator lint_off UNUSEDPARAM */  // no one module uses them all
package earth_pkg;
  localparam int NodeW = 6, GenerationW = 7, FrameW = 14, SlotW = 5;  // an SPTR, from the top
  localparam int CountW = 24;
  localparam int OffsetW = 20;          // of a byte in the RAM
  localparam int CodeW = OffsetW - 2;   // of an instruction
  localparam int GranuleW = 3;          // frames are measured in granules of 8 words
  localparam int SizeW = 4, WordsW = 6;
  localparam int ProcedureW = WordsW + SizeW + CodeW;  // argument words, log2 of granules, code

  // Events, from the core.
  localparam logic [3:0] WordEvent = 0, PutEvent = 1, CopyEvent = 2, TokenEvent = 3;
  localparam logic [3:0] InvokeEvent = 4, SyncEvent = 5, AddEvent = 6, DeclareEvent = 7;
  localparam logic [3:0] InitEvent = 8, SpawnEvent = 9, EndEvent = 10, TerminateEvent = 11;

  // Message classes. Handling a message sends only to a lower one, so each always drains.
  localparam int Signals = 0, Data = 1, Requests = 2, Classes = 3;

  // The top four bits of a message's first word. A signal is just an SPTR.
  localparam logic [3:0] Write = 0, Start = 1, Stolen = 2, Refusal = 3, Added = 4;  // data
  localparam logic [3:0] Copy = 0, Add = 1, Steal = 2;                              // requests

  // A fetch is a copy to the node that asked for it. This bit marks its Write.
  localparam int Fetched = OffsetW + 2;

  // The scheduler's steps. A command is {step, generation, frame, slot, number, reset}.
  localparam logic [3:0] NoStep = 0, Launch = 1, Declare = 2, Init = 3, Change = 4, Spawn = 5;
  localparam logic [3:0] Take = 6, End = 7, Terminate = 8;
  localparam int PlaceW = GenerationW + FrameW + SlotW, CommandW = 4 + PlaceW + 32 + 32;

  localparam logic [3:0] NoFault = 0, BadNode = 1, BadAddress = 2, BadLength = 3, NoTokens = 4;
  localparam logic [3:0] NoFrames = 5, FreedFrame = 6, BadCount = 7, StillReady = 8;
  localparam logic [3:0] TooManyFirings = 9;
endpackage
/* verilator lint_on UNUSEDPARAM */
