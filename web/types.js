// The shapes of the API's answers, as docs/web-api.md describes them. Only the type checker reads this.

/**
 * @typedef {'win' | 'loss' | 'draw' | 'undecided'} Result
 * @typedef {'first' | 'second' | 'draw'} Winner
 * @typedef {{result?: Result, plies?: number | null, proven?: false}} Value Empty where there is no table.
 *
 * @typedef {object} Piece
 * @property {string} symbol
 * @property {number} side
 * @property {string | null} name
 * @property {number[]} steps Directions, clockwise from 0 at the top.
 * @property {number[]} slides Those of its steps that it may go on with.
 *
 * @typedef {object} Stride
 * @property {number} right
 * @property {number} up
 * @property {boolean} moves
 * @property {boolean} captures
 * @property {'leaps' | 'leaps_lamely' | 'slides' | 'hops' | 'hops_short'} gait
 * @property {number} range
 * @typedef {Piece & {strides: Stride[]}} Kind
 *
 * @typedef {object} View
 * @property {number} columns
 * @property {number} rows
 * @property {string[]} column_labels
 * @property {string[]} row_labels
 * @property {(Piece | null)[]} cells
 * @property {Piece[][] | null} hands
 *
 * @typedef {object} MoveView
 * @property {'step' | 'place' | 'drop' | 'push'} kind
 * @property {number | null} from
 * @property {number | null} to
 * @property {string | null} symbol
 * @property {number | null} direction
 *
 * @typedef {Value & {move: string, label?: string, view: MoveView | null, repeats?: boolean}} Move
 *
 * @typedef {object} PositionFacts
 * @property {string} position
 * @property {number} turn
 * @property {View | null} view
 * @property {Winner | null} winner
 * @property {string | null} reason
 * @property {string[]} played
 * @property {string[]} [labels] Those, as the visitor's language writes them.
 * @property {number[]} repeated If a repetition ended the game, the plies after which it stood so before.
 * @property {number[]} movers The side that played each of them.
 * @property {MoveView | null} last
 * @property {Move[]} moves
 * @property {true} [counts_repetition] The repeater loses, and the values are exact all the same.
 * @property {string} [no_value] Why the table gave no values.
 * @typedef {PositionFacts & Value} Position
 *
 * @typedef {object} Table
 * @property {'ready' | 'missing' | 'building' | 'damaged' | 'too_big'} state
 * @property {string | null} message
 * @property {string} [stage]
 * @property {number | null} [fraction]
 * @property {number} [seconds]
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string | null} rules
 * @property {string[]} sides
 * @property {string} start
 * @property {View | null} view
 * @property {boolean} pushes
 * @property {Kind[]} pieces
 * @property {boolean} editable
 * @property {Table} table
 * @property {string[]} forms In which a game of it can be saved.
 * @property {string[]} notations
 *
 * @typedef {{name: string, title: string, default: string, sizes: string[]}} Family
 * @typedef {{game: string, start?: string, moves: string[]}} Line
 *
 * @typedef {object} Choice
 * @property {string | null} move
 * @property {{depth: number, score: number, line: string[]} | null} search
 *
 * @typedef {object} Context What a tab is given.
 * @property {Game} game
 * @property {URLSearchParams} parameters
 * @property {AbortSignal} signal Fires when the tab is left.
 */

export {};
