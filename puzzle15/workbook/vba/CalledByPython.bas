' The macros that Python calls. The player can't interrupt a macro, so these steps are safe here.
' No argument is ever empty text, which macOS may not deliver.
'
' The game needs only values and the selection event. Any other step may fail: it runs under
' "On Error Resume Next", and Note records it for Python's log. Without "Call", VBA would take
' a name before a colon for a label.
Option Explicit

Private failedSteps As String
Private justRestored As Boolean

Public Sub Note(ByVal errorNumber As Long, ByVal action As String)
    If errorNumber <> 0 And InStr(failedSteps, action) = 0 Then failedSteps = failedSteps & ";" & action
    Err.Clear
End Sub

' Every macro answers "done" or "later", followed by the steps that have failed so far.
Public Function Answer(ByVal isDone As Boolean) As String
    Answer = IIf(isDone, "done", "later") & failedSteps
End Function

' Python calls this as it connects. "take over" makes a new session id, which stops the old listener.
Public Function Attach(ByVal how As String) As String
    On Error Resume Next
    Call RestoreTabNames: Note Err.Number, "restoring the tabs' names"
    ' At opening, Calc's window was still being laid out, and in Protected View there was none.
    If Not pythonHasAttached Then fittedSheets = ""
    SetUpWindow
    If Not pythonHasAttached Then
        ' How wide a column is depends on the platform and the display.
        If Not IsSquare(PuzzleSheet.Range("Board")) Then Post "resize"
        Note Err.Number, "measuring the board"
    End If
    pythonHasAttached = True
    ThisSession how = "take over"
    Attach = Answer(True)
End Function

Public Function MayWrite() As String
    MayWrite = Answer(IsPlayerHere())
End Function

' Python calls this after its writes. Unless the address is "nowhere", it selects that cell.
Public Function Park(ByVal address As String) As String
    Dim isDone As Boolean
    On Error Resume Next
    If IsPlayerHere() Then
        editedAt = 0
        UpdateShapes
        Call CheckForCut: Note Err.Number, "reading the board's font"
        Call Recalculate: Note Err.Number, "recalculating"
        isDone = True
        If address <> "nowhere" Then isDone = RestSelection(address)
        Note Err.Number, "moving the selection"
    End If
    Park = Answer(isDone)
End Function

Public Function ShowSheet(ByVal sheetName As String) As String
    On Error Resume Next
    ThisWorkbook.Worksheets(sheetName).Activate: Note Err.Number, "turning to another sheet"
    SetUpWindow  ' Calc fires no event while a macro runs
    ShowSheet = Answer(True)
End Function

' Calc saves no code names, so a saved sheet is known by the name on its tab.
Public Function PrepareToSave() As String
    On Error Resume Next
    Call RestoreTabNames: Note Err.Number, "restoring the tabs' names"
    PrepareToSave = Answer(True)
End Function

Public Function MayWriteBlocks() As String
    Dim isFiltered As Boolean
    On Error Resume Next  ' Calc may have no FilterMode, and its writes ignore a filter anyway
    isFiltered = ThisWorkbook.Worksheets(RESULTS_TAB).FilterMode
    MayWriteBlocks = Answer(Not isFiltered)
End Function

' Puts back the values, looks and names that an edit may have changed, from the hidden Template sheet.
Public Function RestoreSheet(ByVal boardAddress As String, ByVal handled As String) As String
    Dim part As Variant
    On Error Resume Next
    RestoreSheet = Answer(False)
    If Counter(POSTED_CELL) > Val(handled) Then Exit Function  ' an unread edit would be wiped out
    changing = True
    justRestored = True
    Call RestoreTabNames: Note Err.Number, "restoring the tabs' names"
    PuzzleSheet.Unprotect: Note Err.Number, "unprotecting the sheet"
    For Each part In Split(EDITABLE_CELLS, ",")
        PuzzleSheet.Range(part).UnMerge: Note Err.Number, "unmerging pasted cells"
        PuzzleSheet.Range(part).Value = TemplateSheet.Range(part).Value: Err.Clear
        TemplateSheet.Range(part).Copy PuzzleSheet.Range(part): Note Err.Number, "copying the cells' looks"
    Next part
    PointNames "Board " & boardAddress & "," & FIXED_NAMES: Note Err.Number, "setting names"
    SizeBoard PuzzleSheet.Range(boardAddress): Note Err.Number, "sizing the board"
    AlignShapes
    CaptionButtons
    Err.Clear
    PuzzleSheet.Protect DrawingObjects:=False, Contents:=True: Note Err.Number, "protecting the sheet"
    changing = False
    RestoreSheet = Answer(True)
End Function

' Cutting the blank in Calc removes its formats, with no event and no value changed.
Private Sub CheckForCut()
    If IsNull(PuzzleSheet.Range(BOARD_CELLS).Font.Bold) And Not justRestored Then Post "edit 1 1 1 1"
    justRestored = False
End Sub

Private Sub PointNames(ByVal pairs As String)
    Dim pair As Variant
    For Each pair In Split(pairs, ",")
        ThisWorkbook.Names.Add Split(pair, " ")(0), "=" & TabName("PuzzleSheet") & "!" & Split(pair, " ")(1)
    Next pair
End Sub

Private Sub CaptionButtons()
    Dim index As Long
    On Error Resume Next  ' each by itself, as the player may have deleted a button or a sheet
    For index = 1 To BUTTON_COUNT
        Caption PuzzleSheet, "Button" & index, TemplateSheet.Range(CAPTION_WORDS).Cells(index, 1).Value
        Note Err.Number, "changing a button's caption"
    Next index
    Caption ThisWorkbook.Worksheets(RESULTS_TAB), "ReviewRow", TextOf(REVIEW_ROW_WORDS)
    Caption ThisWorkbook.Worksheets(RESULTS_TAB), "WatchRow", TextOf(WATCH_ROW_WORDS)
    Caption ThisWorkbook.Worksheets(RESULTS_TAB), "ShareRow", TextOf(SHARE_ROW_WORDS)
End Sub

Private Sub Caption(ByVal sheet As Object, ByVal shapeName As String, ByVal words As String)
    With sheet.Shapes(shapeName).TextFrame.Characters
        If .Text <> words Then .Text = words
    End With
End Sub

' Python finds sheets by name. These go through the collection, because code that names a
' sheet stops compiling if the player deletes that sheet.
Private Sub RestoreTabNames()
    Dim sheet As Worksheet, hasCodeNames As Boolean, hasReview As Boolean
    For Each sheet In ThisWorkbook.Worksheets
        If TabName(sheet.CodeName) <> "" And sheet.Name <> TabName(sheet.CodeName) Then
            FreeTabName TabName(sheet.CodeName)
            sheet.Name = TabName(sheet.CodeName)
        End If
        If sheet.CodeName = "GameSheet" Then hasCodeNames = True
        If sheet.CodeName = "ReviewSheet" Then hasReview = True
    Next sheet
    ' Ours was deleted, and Python would write the review over a new sheet of that name.
    If hasCodeNames And Not hasReview Then FreeTabName TabName("ReviewSheet")
End Sub

' Renames a sheet that has taken one of our names, since Python would mistake it for ours.
Private Sub FreeTabName(ByVal taken As String)
    Dim number As Long
    On Error Resume Next
    For number = 2 To ThisWorkbook.Sheets.Count + 1
        ThisWorkbook.Sheets(taken).Name = taken & " (" & number & ")"
    Next number
    Err.Clear
End Sub

' Under manual calculation, refreshes our formulas. That would cancel a Ctrl+C, so it waits then.
Private Sub Recalculate()
    Dim sheet As Worksheet
    If Application.Calculation <> xlCalculationManual Or IsCopying() Then Exit Sub
    For Each sheet In ThisWorkbook.Worksheets
        If FittedCells(sheet.Name) <> "" Then sheet.Calculate
    Next sheet
End Sub
